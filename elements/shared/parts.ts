// The parts that nested elements pass outward. A test holds these to the manifest.
export const CONNECT_PARTS =
  "heading,hint,form,label,field,button,primary-button,icon,icon-button,error,clients,client,chosen-client,code,code-text,link,details,summary,qr,footer,progress,list,list-item,swatch,abilities,ability,question,danger-button,switch,switch-track,chip,message";
export const BAR_PARTS = `${CONNECT_PARTS},bar,agent,mark,agent-button,agent-name,agent-status,add-button,share-button,panel,menu,facts,fact-name,fact-value,time,outcome`;
export const LAYER_PARTS = `${BAR_PARTS},grip,toast`;
